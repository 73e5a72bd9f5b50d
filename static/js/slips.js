// Printing login slips, and keeping their codes out of a shared browser's history.

document.getElementById("print")?.addEventListener("click", () => print());

// Otherwise Back would offer the next pupil this one's slip, or send its code again.
if (document.getElementById("slip")) history.replaceState(null, "", "/slip");
