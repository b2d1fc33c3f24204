import turtle


def oog(x, y):
    turtle.goto(x, y)
    turtle.dot(20)


ogen = int(input("Ogen: "))

for _ in range(4):
    turtle.forward(120)
    turtle.left(90)

turtle.penup()
if ogen in (1, 3, 5):
    oog(60, 60)
if ogen >= 2:
    oog(30, 30)
    oog(90, 90)
if ogen >= 4:
    oog(30, 90)
    oog(90, 30)
if ogen == 6:
    oog(30, 60)
    oog(90, 60)

turtle.done()
