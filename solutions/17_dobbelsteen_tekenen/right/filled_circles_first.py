from turtle import Turtle

OGEN = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}

pen = Turtle(shape="turtle")
pen.color("red")
pen.penup()
for vak in OGEN[int(input("Ogen: "))]:
    pen.goto(30 + vak % 3 * 30, 20 + vak // 3 * 30)
    pen.begin_fill()
    pen.circle(10)
    pen.end_fill()

pen.home()
pen.pensize(4)
pen.pendown()
for hoek in [(0, 120), (120, 120), (120, 0), (0, 0)]:
    pen.goto(hoek)
