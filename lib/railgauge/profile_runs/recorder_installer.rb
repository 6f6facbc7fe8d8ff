# frozen_string_literal: true

module Railgauge
  module ProfileRuns
    # Gets the recorders ready for one Ruby, in the cache: the extension compiled,
    # and the other recorders' gems installed apart from any Gemfile of the program.
    class RecorderInstaller
      GEMS = {"stackprof" => ["~> 0.2.26"], "ruby-prof" => [">= 1.6", "< 3"]}.freeze #: Hash[String, Array[String]]
      # Those on which the extension can sample time.
      SAMPLED_PLATFORMS = /\A(x86_64|aarch64)-linux(?!.*x32)/ #: Regexp

      # @rbs @ruby: Rubies::Interpreter
      # @rbs @notify: notify

      #: (Rubies::Interpreter, notify: notify) -> void
      def initialize(ruby, notify:)
        @ruby = ruby
        @notify = notify
      end

      # The probe's settings for one of Profiles::Recorders, by name. Raises MeasureError if this Ruby cannot have it.
      #: (String) -> Hash[String, probe_setting]
      def settings(recorder)
        refuse_other_engines
        case recorder
        when Profiles::Recorders::TIME then time_settings
        when Profiles::Recorders::MEMORY then {"profile" => recorder, "extension" => install_extension}
        when Profiles::Recorders::CALLS then {"profile" => recorder, "profiler_paths" => install_gem("ruby-prof")}
        else {"profile" => recorder}
        end
      end

      #: () -> void
      def refuse_other_engines
        raise MeasureError, "#{@ruby.label} is not CRuby" unless @ruby.cruby?
      end

      # The path of the extension, if that can sample time here. Otherwise it takes stackprof.
      #: () -> String?
      def install_sampler
        install_extension if @ruby.config["arch"].to_s.match?(SAMPLED_PLATFORMS)
      rescue MeasureError
        nil
      end

      # Gives the path of the extension's library.
      #: () -> String
      def install_extension = Rubies::ProfilerExtension.new(@ruby, notify: @notify).library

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

      #: () -> Hash[String, probe_setting]
      def time_settings
        extension = install_sampler
        return {"profile" => Profiles::Recorders::TIME, "extension" => extension} if extension

        {"profile" => "stackprof", "profiler_paths" => install_gem("stackprof")}
      end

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
