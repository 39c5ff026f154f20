$i=int rand@_;$_[$i]?"^$i":":$i"
