"""The walk of ReqIF and ReqIFz."""
