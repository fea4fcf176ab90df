from tests.support.club import Club


def test_verify_on_a_copy_warns_of_its_keys_unanswered_requests(tmp_path):
    club = Club(tmp_path, "dicepool")
    post = club.post(club["Ada"], "roll Ada Ride")
    assert club["Ada"]("verify")["unanswered"] == [2]
    assert "does not answer your request 2" in club["Ada"].run("verify").err
    assert club["Bram"]("verify", club["Ada"].ledger)["unanswered"] == []
    assert club["Bram"]("verify", club.host.ledger)["unanswered"] == []
    club.accept(post)
    club.update(club["Ada"])
    assert club["Ada"]("verify")["unanswered"] == []
