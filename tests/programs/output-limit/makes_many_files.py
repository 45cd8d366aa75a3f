for number in range(1500):
    open(f"state{number}", "w").close()
print("no answer")
