print "no answer"
