for number in range(20):
    with open(f"log{number}", "wb") as log:
        log.write(b"x" * 2**23)
print("no answer")
