def bake;
def mix;
def flour;
def water;

def Bread {
  dag Steps = (bake (mix flour:$dry, water:$wet), 40);
}
