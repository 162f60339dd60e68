"""What every desk shares: findings, gates, documents, safe writes, the journal, reviews."""
