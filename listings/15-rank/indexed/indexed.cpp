// If you use a ComplexPattern, its function goes here.
