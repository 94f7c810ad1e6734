"""ReqIF and ReqIFz: the reader, a copy of the source with the review in added attributes, or a new file."""
