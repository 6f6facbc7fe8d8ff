# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Gets the recorders ready for one Ruby, in the cache: the extension compiled,
    # and the samplers' gems installed apart from any Gemfile of the program.
    class RecorderInstaller
      SOURCE = File.join(ROOT, "ext/profiler") #: String
      GEMS = {
        "stackprof" => ["~> 0.2.26"], "vernier" => ["~> 1.8"], "ruby-prof" => [">= 1.6", "< 3"]
      }.freeze #: Hash[String, Array[String]]

      # @rbs @ruby: Rubies::Interpreter
      # @rbs @notify: notify

      # The gem that samples time. Over a boot, Vernier's libraries would clash with a bundle that is not loaded yet.
      #: (Rubies::Interpreter, boot: bool) -> String
      def self.sampler_for(ruby, boot:) = (boot || ruby.older_than?("3.3")) ? "stackprof" : "vernier"

      #: (Rubies::Interpreter, notify: notify) -> void
      def initialize(ruby, notify:)
        @ruby = ruby
        @notify = notify
      end

      # The probe's settings for one of Profiles::Recorders, by name. Raises MeasureError if this Ruby cannot have it.
      #: (String, boot: bool) -> Hash[String, probe_setting]
      def settings(recorder, boot:)
        refuse_other_engines
        case recorder
        when Profiles::Recorders::TIME
          sampler = RecorderInstaller.sampler_for(@ruby, boot:)
          {"profile" => sampler, "profiler_paths" => install_gem(sampler)}
        when Profiles::Recorders::MEMORY then {"profile" => recorder, "extension" => install_extension}
        when Profiles::Recorders::CALLS then {"profile" => recorder, "profiler_paths" => install_gem("ruby-prof")}
        else {"profile" => recorder}
        end
      end

      #: () -> void
      def refuse_other_engines
        raise MeasureError, "#{@ruby.label} is not CRuby" unless @ruby.cruby?
      end

      # Gives the path of the allocation profiler's library.
      #: () -> String
      def install_extension = ExtensionCompiler.new(@ruby, notify: @notify).library

      # Gives the load paths of one of GEMS, and of what it needs.
      #: (String) -> Array[String]
      def install_gem(name)
        System::Scratch.open do |folder|
          gemfile = File.join(folder, "Gemfile")
          File.write(gemfile, gemfile_text(name))
          installer = Rubies::BundleInstaller.new(@ruby, gemfile)
          gems = installer.call { @notify.call("Installing #{name} for #{@ruby.label} (once)") }
          gems.load_paths.except("bundler").values.flatten
        end
      end

      private

      #: (String) -> String
      def gemfile_text(name)
        arguments = [name, *GEMS.fetch(name)].map(&:inspect)
        <<~RUBY
          source "https://rubygems.org"
          gem #{arguments.join(", ")}
        RUBY
      end
    end
  end
end
