class RegisterClass;
def GPR : RegisterClass;

class Inst;
def ADD_W : Inst;

class Kind<RegisterClass rc, string suffix> {
  RegisterClass RC = rc;
  string Suffix = suffix;
}
def Word : Kind<GPR, "_W">;

class Use<Kind To> {
  RegisterClass Registers = To.RC;
  Inst Adder = !cast<Inst>("ADD" # To.Suffix);
}
def : Use<Word>;
