import lit.formats

config.name = "Toy"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll"]
