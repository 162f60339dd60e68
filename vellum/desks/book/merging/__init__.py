"""The three-way merge of a whole book: by chapter, by paragraph, and by word."""
