# frozen_string_literal: true

require "rbconfig"

module Railgauge
  # Runs small programs with their lines watched by the real probe.
  module TracedPrograms
    SHAPES = File.join(ROOT, "test/fixtures/changes/shapes.rb.txt")

    # The folder in the scratch folder has main.rb.
    def footprint_of(folder, paths, ruby: RbConfig.ruby, env: {})
      root = File.realpath(File.join(scratch, folder))
      settings = ProbeClient::ProbeSettings.of({"own_places" => [root, "."], "changed_files" => paths})
      channel = ProbeClient::Channel.new("#{root}-probe", settings)
      argv = [ruby, "--disable-gems", "-r", "#{ROOT}/probe/railgauge_guards.rb", "main.rb"]
      command = System::Command.new(argv:, env: env.merge(channel.env), chdir: root)
      outcome = System::Child.capture(command, timeout_seconds: 300)
      assert outcome.success, outcome.output
      Work::Changes::Footprint.new(marks: ProbeClient::LineLog.new([channel]).marks, opened: [])
    end

    # Holds the lines of a file to the fates that they name.
    def assert_fates(path, footprint, folder: "app")
      version = Work::Changes::Version.new(File.join(scratch, folder, path))
      run = version.run(footprint.marks_of(path))
      lines = File.readlines(version.file, chomp: true).each.with_index(1)
      named = lines.select { |text, _| text.match?(/# (ran|missed|unknown)\b/) }
      assert_operator named.size, :>, 3
      wrong = named.reject { |text, line| text.match?(/# #{run.fate_of(line)}\b/) }
      assert_empty(wrong.map { |text, line| "#{line}: #{text} is #{run.fate_of(line)}" })
    end
  end
end
