"""The people in the prose: who is named, who speaks, and who should be in the bible."""
