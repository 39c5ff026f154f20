"I like it here"
