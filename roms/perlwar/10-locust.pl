$_[$_]||return":$_"for 1..$#_;"^".int rand@_
