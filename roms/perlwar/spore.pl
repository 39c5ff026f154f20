":".int rand@_
