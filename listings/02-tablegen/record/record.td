def ADD {
  string Mnemonic = "add";
  int Size = 4;
  bit isCommutable = true;
  list<string> Inputs = ["rs1", "rs2"];
}
