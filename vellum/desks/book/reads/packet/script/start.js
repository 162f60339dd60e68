// A browser that is too old is left with the page as it is without scripts.
if (isSupported) {
  startShell();
  startAnswers();
  startMarks();
  startChoosing();
  startSaving();
  startPlace();
}
