"""The rules for contracts, designs and what is released from them."""
