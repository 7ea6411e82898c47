[M2] (egalife 0.1.0)
#R B36/S23:T60,40
#G 41
#N Stored replicator
#O Nathan Thompson, 1994
#C First line
#C Zweite Zeile: grün
$$$...***$..*..*$.*...*$.*..*$.***$
4 0 0 0 1
5 0 2 0 0
6 0 0 3 0
