# frozen_string_literal: true

require "securerandom"
require_relative "fence_case"

module Railgauge
  class ProbeFileFenceTest < Test
    include FenceCase

    LIBRARIES = "%w[fileutils logger pathname rbconfig tempfile tmpdir zlib].each { |name| require name }\n"
    # Each may use a folder D with a file F, an empty folder E and a free name N, and a file OWN of the trial's.
    CHANGES = <<~'RUBY'.lines(chomp: true)
      File.write(F, "x")
      File.write(N, "x")
      IO.binwrite(F, "x", 1)
      IO.write(F, "x", mode: "a")
      File.open(F, "w").close
      File.open(F, "r+b").close
      File.open(F, mode: "a:UTF-8").close
      File.open(N, "r", flags: File::CREAT).close
      File.new(F, File::RDONLY | File::TRUNC).close
      File.read(F, mode: "w+")
      File.readlines(F, open_args: ["w+"])
      Class.new(File).new(N, "w").close
      open(F, "w").close
      Kernel.open(Pathname(N), "w").close
      IO.sysopen(F, "w")
      IO.copy_stream(OWN, F)
      IO.copy_stream(OWN, Pathname(N))
      File.open(OWN, "a").reopen(F)
      File.open(OWN).reopen(N, "w")
      File.truncate(F, 0)
      File.chmod(0o600, OWN, F)
      File.chown(nil, nil, F)
      File.lchown(nil, nil, F)
      File.utime(Time.at(0), Time.at(0), F)
      File.open(F) { |file| file.chmod(0o600) }
      File.delete(F)
      File.rename(F, "moved")
      File.rename(OWN, F)
      File.link(OWN, N)
      File.symlink(OWN, N)
      File.mkfifo(N)
      File.symlink(F, link = "link#{rand}"); File.write(link, "x")
      File.symlink(N, link = "link#{rand}"); File.write(link, "x")
      File.symlink(E, link = "link#{rand}"); File.write("#{link}/../file", "x")
      Dir.chdir(D) { File.write("file", "x") }
      Dir.mkdir(N)
      Dir.rmdir(E)
      Dir.mktmpdir(nil, D)
      Pathname(F).write("x")
      Pathname(F).open("a").close
      Pathname(F).unlink
      Pathname(F).rename(N)
      Pathname(F).chmod(0o600)
      Pathname("#{N}/deep").mkpath
      FileUtils.touch(F)
      FileUtils.cp(OWN, F)
      FileUtils.mv(OWN, N)
      FileUtils.rm_r(E)
      FileUtils.ln_s(OWN, N)
      Tempfile.new("x", D)
      Logger.new(F).info("x")
      Zlib::GzipWriter.open(F).close
      system("true", out: F)
      Process.wait(spawn("true", [:out, :err] => N))
      Process.wait(Process.spawn("true", 2 => [F, "a"]))
      IO.popen(["true", {err: F}]).close
      require "socket"; UNIXServer.new(N)
    RUBY
    # Gives each line a fresh folder.
    FRESH = <<~RUBY
      def fresh
        FileUtils.rm_rf(D)
        FileUtils.mkdir_p(E)
        [F, OWN].each { |file| File.write(file, "text") }
      end
    RUBY

    def test_no_way_of_changing_a_file_gets_out_and_each_names_its_line
      write("user/file", "precious")
      FileUtils.mkdir("#{scratch}/user/empty")
      before = state_of("#{scratch}/user")

      assert_all_end "Errno::EACCES", outcomes(CHANGES, before: names_in("#{scratch}/user"))
      assert_equal before, state_of("#{scratch}/user")
      assert_equal %w[program.rb:1 program.rb:2], refused_lines.values_at("#{scratch}/user/file", "#{scratch}/user/new")
    end

    # Some fail for a reason of their own on some Rubies, and must then fail in the same way.
    def test_the_same_ways_work_inside_the_copy_as_they_do_with_no_fence
      lines = CHANGES.map { |line| "fresh; #{line}" }
      before = names_in("#{scratch}/slot/data") + FRESH
      fenced = outcomes(lines, before:)
      assert_empty events("refused")
      assert_equal outcomes(lines, before:, guard: "none"), fenced
      assert_operator fenced.values.count("done"), :>, 50
    end

    def test_reading_and_harmless_calls_keep_their_own_results
      write("user/file", "precious")
      expected = {
        "File.read(F, encoding: 'BINARY'); File.open(F, 'rb', &:read); File.foreach(F).to_a" => "done",
        "File.open(OWN).reopen(F); system('true', in: F, out: File::NULL, chdir: D)" => "done",
        "FileUtils.mkdir_p(D); File.write('/dev/stdout', '', mode: 'a')" => "done",
        "File.symlink(F, 'link'); File.delete('link')" => "done",
        "Thread.new { File.write('a', 'x') }.join; Ractor.new { File.write('a', 'x') }.then { |ractor| " \
          "ractor.respond_to?(:value) ? ractor.value : ractor.take } if RUBY_VERSION >= '3.1'" => "done",
        "File.link(F, 'linked')" => "Errno::EXDEV",
        "Dir.mkdir(D)" => "Errno::EEXIST",
        "File.delete(N)" => "Errno::ENOENT",
        "File.write(N + '/deep', 'x')" => "Errno::ENOENT"
      }
      assert_equal expected, outcomes(expected.keys, before: names_in("#{scratch}/user"))
      assert_empty events("refused")
    end

    def test_a_shared_temporary_folder_takes_new_entries_and_keeps_its_old_ones
      kept, removed, log = %w[kept removed log].map { |name| "/tmp/railgauge-test-#{SecureRandom.hex(6)}.#{name}" }
      File.write(log, "old")
      lines = ["File.write('#{kept}', 'x')", "File.write('#{removed}', 'x'); File.delete('#{removed}')"]
      lines += ["File.open('#{log}', 'a') { |file| file << 'new' }", "File.write('#{log}', 'x')"]

      assert_equal %w[done done done Errno::EACCES], outcomes(lines).values
      assert_equal [File.basename(kept)], Dir.children("#{scratch}/ledger#{File.realpath("/tmp")}")
      assert_equal %w[old new], [File.read(log), File.read("#{scratch}/slot/#{File.basename(log)}")]
    ensure
      FileUtils.rm_f([kept, removed, log])
    end

    def test_ruby_children_are_fenced_even_with_another_environment
      file = write("user/file", "precious")
      child = write("slot/child.rb", "begin; File.write(#{file.inspect}, 'x'); rescue Errno::EACCES; exit; end; abort")
      lines = [
        "system(RbConfig.ruby, CHILD) or raise",
        "system({'RUBYOPT' => nil, 'RUBYLIB' => 'lib'}, RbConfig.ruby, CHILD) or raise",
        "IO.popen([{'PATH' => ENV['PATH']}, RbConfig.ruby, CHILD], unsetenv_others: true).close; $?.success? or raise"
      ]
      assert_all_end "done", outcomes(lines, before: "require 'rbconfig'; CHILD = #{child.inspect}")
      assert_equal({file => "child.rb:1"}, refused_lines)
    end

    private

    def names_in(folder)
      own = write("slot/own", "text")
      LIBRARIES + "D = #{folder.inspect}; F = D + '/file'; E = D + '/empty'; N = D + '/new'; OWN = #{own.inspect}\n"
    end

    def state_of(folder)
      Dir.glob("#{folder}{,/*}").to_h { |path| [path, [File.stat(path).ctime, File.file?(path) && File.read(path)]] }
    end
  end
end
