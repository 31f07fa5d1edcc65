include "toy01.td"

def Answer {
  dag Tree = ?;
}
