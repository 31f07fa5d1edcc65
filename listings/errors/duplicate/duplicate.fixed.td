class Register<int n> { int Number = n; }

foreach n = 0...3 in
  def X#n : Register<n>;
