"""What the pragmatic check looks things up in: vector indexes, wikis and language-model servers."""
