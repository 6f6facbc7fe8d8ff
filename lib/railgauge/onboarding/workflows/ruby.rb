# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Workflows
      # The Ruby of a workflow: the one that the app's files ask for, unless the experiment names another.
      class Ruby
        FILE = ".ruby-version" #: String
        # What setup-ruby reads.
        NAME = /\A(?:[a-z]+-)?\d+(?:\.\w+)*(?:-\w+)?\z/ #: Regexp
        OLDEST_FOR_RAILGAUGE = Gem::Version.new("3.1") #: Gem::Version
        FOR_RAILGAUGE = "3.4" #: String

        # @rbs @project: Project
        # @rbs @named: String?

        #: (Project) -> void
        def initialize(project)
          @project = project
          @named = project.experiment&.baseline&.ruby
        end

        # Of the Ruby that runs Railgauge.
        #: () -> String
        def version
          return FOR_RAILGAUGE if older

          follows_file? ? FILE : of_app
        end

        # The app's, if Railgauge cannot run on it.
        #: () -> String?
        def older
          number = of_app[/\A\d+\.\d+/]
          of_app if number && Gem::Version.new(number) < OLDEST_FOR_RAILGAUGE
        end

        # Then the workflow stays right when the app moves on.
        #: () -> bool
        def follows_file?
          return false if older || !@project.file?(FILE) || @project.ignored([FILE]).any?

          asked = File.binread(@project.full_path(FILE)).strip
          asked.match?(NAME) && (@named.nil? || "#{asked.delete_prefix("ruby-")}.".start_with?("#{@named}."))
        end

        # What a variant's spec needs to get the app's Ruby. The experiment may name a path of this machine.
        #: () -> String
        def setting = (older || (@named && @named != of_app)) ? ",ruby=#{of_app}" : ""

        private

        #: () -> String
        def of_app = [@named, *pins].compact.grep(NAME).first || RUBY_VERSION[/\d+\.\d+/].to_s

        #: () -> Array[String]
        def pins
          @project.ways_up.product(Staging::Revisions::RubyPin::FILES).filter_map do |way, file|
            Staging::Revisions::RubyPin.parse(file, @project.read("#{way}#{file}"))&.name
          end
        end
      end
    end
  end
end
