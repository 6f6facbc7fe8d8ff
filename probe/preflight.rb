# frozen_string_literal: true

# Reports what a variant's Ruby is like before any app boots.
RailgaugeProbe::Collector.after_boot
RailgaugeProbe::Jit.await_start
report = RailgaugeProbe::Proof.report

code = RailgaugeProbe.setting("after_boot")
begin
  RubyVM::InstructionSequence.compile(code, "after_boot") if code && defined?(RubyVM::InstructionSequence)
rescue SyntaxError => error
  report["syntax_error"] = error.message
end

RailgaugeProbe::Record.announce("preflight", report)
