$o[$_]ne$O&&$o[$p=$_]&&return"^$p"for 1..$#_;":$p"
