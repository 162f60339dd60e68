"""The author's daily verbs, and what an agent that writes for them may do."""
