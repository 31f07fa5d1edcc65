include "load.td"

// ANCHOR: twin
// the word and the next address; the base and the step
def SDT_IndexedLoad : SDTypeProfile<2, 2, [SDTCisPtrTy<1>, SDTCisSameAs<1, 2>,
                                           SDTCisPtrTy<3>]>;
def ild : SDNode<"ISD::LOAD", SDT_IndexedLoad,
                 [SDNPHasChain, SDNPMayLoad, SDNPMemOperand]>;

def post_load : PatFrag<(ops node:$base, node:$step), (ild node:$base, node:$step), [{
  auto *Load = cast<LoadSDNode>(N);
  return Load->getAddressingMode() == ISD::POST_INC && Load->getMemoryVT() == MVT::i32;
}]>;

def : Pat<(post_load GPR:$base, simm12:$step), (LWP GPR:$base, simm12:$step)>;
// ANCHOR_END: twin
