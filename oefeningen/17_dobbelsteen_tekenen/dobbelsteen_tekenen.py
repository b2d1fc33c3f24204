# Opgave: grader show 17    Controleren: grader check 17
# Statement: grader show 17 --lang en
