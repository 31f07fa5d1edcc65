class Register<string name> { string AsmName = name; }

defvar count = 3;
foreach n = !range(count) in
  if !eq(n, 0) then
    def X#n : Register<"zero">;
  else
    def X#n : Register<"x"#n>;
