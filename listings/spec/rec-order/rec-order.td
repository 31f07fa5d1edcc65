class Inst;
def Use { Inst Adder = ADD; }
def ADD : Inst;
