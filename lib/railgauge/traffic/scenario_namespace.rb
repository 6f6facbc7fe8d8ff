# frozen_string_literal: true

# The module that one scenario file runs in, and that holds its constants and methods.
#
# Evaluated code sees all that its caller sees. So this class is not nested in its modules, where `User` would mean
# Railgauge's, and the method that evaluates has no variables.
class Railgauge::Traffic::ScenarioNamespace < Module
  # The folder is where the file really is. Ruby follows a symbolic link for a file that it loads, but not for text.
  #: (folder: String) -> void
  def initialize(folder:)
    super()
    define_method(:__dir__) { folder }
    define_method(:require_relative) { |name| Kernel.require File.expand_path(name, folder) }
    private :__dir__, :require_relative
    # The file can call its own methods outside `Railgauge.scenario` too.
    extend(self)
  end

  # Takes the source and its path.
  #: (String, String) -> void
  def run_scenario_source(...) = module_eval(...)
end
