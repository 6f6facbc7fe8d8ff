# frozen_string_literal: true

require "fileutils"
require "rbconfig"

module Railgauge
  module Onboarding
    # The Railgauge that is running, as a gem file in the user's repository. A workflow installs that file, so it gets
    # this very code, whoever owns the name on a gem server.
    module WorkflowGem
      FOLDER = ".github/railgauge" #: String
      PATH = "#{FOLDER}/railgauge-#{VERSION}.gem".freeze #: String
      # Many repositories ignore every gem file.
      KEEP_IN_GIT = "!*.gem\n" #: String
      GEM_COMMAND = ["-rrubygems/gem_runner", "-e", "Gem::GemRunner.new.run(ARGV)", "--"].freeze #: Array[String]

      # It takes the place of any other version. Gives its path within the repository.
      #: (String) -> String
      def self.write(repository)
        content = build
        folder = File.join(repository, FOLDER)
        Dir.glob("railgauge-*.gem", base: folder).each { |name| File.delete(File.join(folder, name)) }
        System::AtomicFile.write(File.join(repository, PATH), content)
        System::AtomicFile.write(File.join(folder, ".gitignore"), KEEP_IN_GIT)
        PATH
      end

      #: () -> String
      def self.build
        System::Scratch.open do |scratch|
          file = File.join(scratch, "railgauge.gem")
          argv = [RbConfig.ruby, *GEM_COMMAND, "build", "railgauge.gemspec", "--output", file]
          env = {"HOME" => scratch, "LANG" => "C.UTF-8"}.merge(ENV.to_h.slice("PATH", "LD_LIBRARY_PATH"))
          outcome = System::Child.capture(System::Command.new(argv:, env:, chdir: ROOT))
          raise MeasureError.new("could not pack Railgauge as a gem", details: outcome.tail) unless outcome.success

          File.binread(file)
        end
      end
      private_class_method :build
    end
  end
end
