"""Who must do what: the verb that carries the obligation."""
