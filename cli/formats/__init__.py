"""The files that people bring and take: rosters, scripts, CSV and Markdown."""
