$i++while$_[$i]eq$_;$_[$i]?"!$i":":$i"
