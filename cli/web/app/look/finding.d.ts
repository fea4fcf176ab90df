// The table serves the report's pages/assets/finding.js as this module.

declare const finding: typeof Finding;
export default finding;
