"""What comes back into a review: returned workbooks, replies in Word, and new revisions. See docs/revisions.md."""
