# frozen_string_literal: true

module RailgaugeProbe
  # The warden sees the file that a path leads to, but neither the links that Ruby follows on the way nor the files that
  # `require` looks for in vain. So a step of set-up looks at those paths once more, in a way that the warden notes.
  module NamedPaths
    # Before 2.7, Ruby follows links by itself, and the warden sees that.
    def self.watch
      at_exit { $LOAD_PATH.each { |folder| Dir.open(folder) {} if File.directory?(folder) && File.readable?(folder) } }
      return if RUBY_ENGINE != "ruby" || RUBY_VERSION < "2.7"

      File.singleton_class.prepend(RealPaths)
      TracePoint.new(:script_compiled) { |point| look_at(point.instruction_sequence) unless point.eval_script }.enable
    end

    def self.look_at(code)
      File.exist?(code.path) if code.path != code.absolute_path
    end

    # In front of File's own.
    module RealPaths
      %i[realpath realdirpath].each do |name|
        define_method(name) do |path, folder = nil|
          File.exist?(File.absolute_path(path, folder))
          super(path, folder)
        end
      end
    end
  end
end

RailgaugeProbe::NamedPaths.watch
