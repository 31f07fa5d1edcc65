def ADD;
def ADD;
