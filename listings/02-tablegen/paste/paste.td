defvar suffix = "w";

def ADDW {
  string Pasted = "add" # suffix;
  string Joined = !strconcat("add", suffix);
}
