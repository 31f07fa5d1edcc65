// How long instructions take. Selection ignores all of it; this is enough for the instruction
// definitions and the simple machine model of a small backend to load.

// ---- Itineraries: each class of instruction passes through a list of stages ----

class InstrItinClass;
def NoItinerary : InstrItinClass;

class FuncUnit;
class Bypass;
def NoBypass : Bypass;

class ReservationKind<bits<1> val> { int Value = val; }
def Required : ReservationKind<0>;
def Reserved : ReservationKind<1>;

class InstrStage<int cycles, list<FuncUnit> units, int timeinc = -1,
                 ReservationKind kind = Required> {
  list<FuncUnit> Units = units;
  int Kind = kind.Value;
  int Cycles = cycles;
  int TimeInc = timeinc;
}

class InstrItinData<InstrItinClass Class, list<InstrStage> stages, list<int> operandcycles = [],
                    list<Bypass> bypasses = [], int uops = 1> {
  InstrItinClass TheClass = Class;
  list<InstrStage> Stages = stages;
  list<int> OperandCycles = operandcycles;
  list<Bypass> Bypasses = bypasses;
  int NumMicroOps = uops;
}

class ProcessorItineraries<list<FuncUnit> fu, list<Bypass> bp, list<InstrItinData> iid> {
  list<FuncUnit> FU = fu;
  list<Bypass> BP = bp;
  list<InstrItinData> IID = iid;
  string PacketizerNamespace = "";
}
def NoItineraries : ProcessorItineraries<[], [], []>;

// ---- Machine models: each operand is a kind of read or write, which a processor prices ----

// -1 asks for the default.
class SchedMachineModel {
  int IssueWidth = -1;
  int LoadLatency = -1;
  int HighLatency = -1;
  int MispredictPenalty = -1;
  int MicroOpBufferSize = -1;
  int LoopMicroOpBufferSize = -1;
  ProcessorItineraries Itineraries = NoItineraries;
  list<Predicate> UnsupportedFeatures = [];
  bit CompleteModel = true;
  bit FullInstRWOverlapCheck = true;
  bit EnableIntervals = false;
  bit PostRAScheduler = false;
  bit NoModel = false;
}
let NoModel = true, CompleteModel = false in
def NoSchedModel : SchedMachineModel;

class SchedReadWrite;
class SchedRead : SchedReadWrite;
class SchedWrite : SchedReadWrite;
def ReadDefault : SchedRead;
def NoWrite : SchedWrite;

// Mixed into an instruction.
class Sched<list<SchedReadWrite> schedrw> { list<SchedReadWrite> SchedRW = schedrw; }

// Something that belongs to one machine model.
class PreludeInModel { SchedMachineModel SchedModel = ?; }

class ProcResourceKind;
class ProcResource<int num> : ProcResourceKind, PreludeInModel {
  int NumUnits = num;
  int BufferSize = -1;
  ProcResourceKind Super = ?;
}
class ProcResGroup<list<ProcResource> resources> : ProcResourceKind, PreludeInModel {
  list<ProcResource> Resources = resources;
  int BufferSize = -1;
}

class ProcWriteResources<list<ProcResourceKind> resources> : PreludeInModel {
  list<ProcResourceKind> ProcResources = resources;
  list<int> AcquireAtCycles = [];
  list<int> ReleaseAtCycles = [];
  int Latency = 1;
  int NumMicroOps = 1;
  bit BeginGroup = false;
  bit EndGroup = false;
  bit SingleIssue = false;
  bit RetireOOO = false;
  bit Unsupported = false;
}
class SchedWriteRes<list<ProcResourceKind> resources> : SchedWrite, ProcWriteResources<resources>;
class WriteRes<SchedWrite write, list<ProcResourceKind> resources> : ProcWriteResources<resources> {
  SchedWrite WriteType = write;
}

class ReadAdvance<SchedRead read, int cycles, list<SchedWrite> writes = []> : PreludeInModel {
  SchedRead ReadType = read;
  int Cycles = cycles;
  list<SchedWrite> ValidWrites = writes;
  bit Unsupported = false;
}

class SchedAlias<SchedReadWrite match, SchedReadWrite alias> : PreludeInModel {
  SchedReadWrite MatchRW = match;
  SchedReadWrite AliasRW = alias;
}

// Prices for particular instructions, given as (instrs A, B) or (instregex "A.*").
def instrs;
def instregex;
class InstRW<list<SchedReadWrite> rw, dag instrlist> : PreludeInModel {
  dag Instrs = instrlist;
  list<SchedReadWrite> OperandReadWrites = rw;
  bit Unsupported = false;
}
