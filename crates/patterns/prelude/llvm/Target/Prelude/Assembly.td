// Reading and writing assembly. Selection uses none of this, but backends declare it among
// their instructions.

class AsmWriter {
  string AsmWriterClassName = "InstPrinter";
  int Variant = 0;
  int PassSubtarget = 0;
}
def DefaultAsmWriter : AsmWriter;

class AsmParser {
  string AsmParserClassName = "AsmParser";
  string AsmParserInstCleanup = "";
  string OperandParserMethod = "";
  bit ShouldEmitMatchRegisterName = true;
  bit HasMnemonicFirst = true;
  bit ShouldEmitMatchRegisterAltName = false;
  bit AllowDuplicateRegisterNames = false;
  bit CallCustomParserForAllOperands = false;
  bit PreferSmallerInstructions = false;
  bit ReportMultipleNearMisses = false;
}
def DefaultAsmParser : AsmParser;

// One dialect of the assembly language.
class AsmParserVariant {
  string Name = "";
  int Variant = 0;
  string RegisterPrefix = "";
  string CommentDelimiter = "";
  string BreakCharacters = "";
  string SeparatorCharacters = " \t,";
  string TokenizingCharacters = "[]*!";
}
def DefaultAsmParserVariant : AsmParserVariant;

// How the assembler recognises a kind of operand. The methods are names of C++ functions.
class AsmOperandClass {
  string Name = ?;
  list<AsmOperandClass> SuperClasses = [];
  bit IsOptional = false;
  string ParserMethod = ?;
  string PredicateMethod = ?;
  string RenderMethod = ?;
  string DefaultMethod = ?;
  string DiagnosticType = "";
  string DiagnosticString = "";
}
def ImmAsmOperand : AsmOperandClass { let Name = "Imm"; }

// Another spelling of an instruction. `Result` looks like the result of a pattern, but only the
// assembler and the printer read it.
class InstAlias<string Asm, dag Result, int Emit = 1, string VariantName = ""> {
  string AsmString = Asm;
  dag ResultInst = Result;
  list<Predicate> Predicates = [];
  int EmitPriority = Emit;
  string AsmVariantName = VariantName;
  bit UseInstAsmMatchConverter = true;
}

class MnemonicAlias<string From, string To, string VariantName = ""> {
  string FromMnemonic = From;
  string ToMnemonic = To;
  list<Predicate> Predicates = [];
  string AsmVariantName = VariantName;
}

class TokenAlias<string From, string To> {
  string FromToken = From;
  string ToToken = To;
}
