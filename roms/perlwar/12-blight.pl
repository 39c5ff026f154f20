~5while$_[++$p]gt z;$n=$_[$p]&&=y/1/0/r;$_ x=1;":$p"|$n&D
