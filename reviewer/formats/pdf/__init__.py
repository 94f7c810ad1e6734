"""The walk of a PDF: words and ruled lines become paragraphs and tables again."""
