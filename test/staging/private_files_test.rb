# frozen_string_literal: true

require "test_helper"

module Railgauge
  class PrivateFilesTest < Test
    def setup
      @real_home = ENV["HOME"]
      ENV["HOME"] = File.join(scratch, "home")
      write("tools/job.rb", "")
    end

    def teardown = ENV["HOME"] = @real_home

    def test_a_lone_script_gets_a_copy_of_what_is_small_and_links_to_the_rest
      %w[data/input.csv .git/HEAD .env].each { |path| write("tools/#{path}", "text") }
      %w[corpus log].product([*0..1000]) { |folder, number| write("tools/#{folder}/#{number}", "") }
      root = slot.root

      assert_equal %w[.git corpus], links_in(root)
      assert_equal ["text", []], [File.read("#{root}/data/input.csv"), Dir.children("#{root}/log")]
      assert_equal "#{root}/job.rb", slot.copy_of("#{scratch}/tools/job.rb")
    end

    def test_the_script_is_copied_however_many_files_come_before_it
      1001.times { |number| write("tools/a#{number}", "") }
      refute_includes links_in(slot.root), "job.rb"
    end

    def test_a_scratch_folder_within_the_folder_is_not_copied_into_itself
      write("tools/tmp/cache", "")
      @work = FileUtils.mkdir_p("#{scratch}/tools/tmp/#{System::Scratch::PREFIX}1").first
      assert_equal ["cache"], Dir.children("#{slot.root}/tmp")
    end

    def test_a_link_within_the_folder_stays_within_the_copy
      write("tools/data/new.csv", "")
      File.symlink("new.csv", "#{scratch}/tools/data/latest.csv")
      File.symlink("../../elsewhere", "#{scratch}/tools/data/outside")
      assert_equal "#{slot.root}/data/new.csv", File.realpath("#{slot.root}/data/latest.csv")
      assert_equal "#{scratch}/elsewhere", File.readlink("#{slot.root}/data/outside")
    end

    def test_the_home_has_the_users_settings_and_caches_and_logs_of_its_own
      %w[.pgpass .config/tool/settings .cache/small/entry job.log].each { |path| write("home/#{path}", "text") }
      201.times { |number| write("home/.cache/browser/#{number}", "") }

      assert_equal [".pgpass"], links_in(home)
      assert_equal "text", File.read("#{home}/.config/tool/settings")
      assert_equal ["browser"], Dir.children("#{home}/.cache")
      refute_path_exists "#{home}/job.log"
    end

    def test_what_is_allowed_in_the_home_is_the_users_own
      write("home/.cache/small/entry", "")
      @allow = ["#{scratch}/home/.cache/small", "#{scratch}/home/results.csv"]
      assert_equal @allow, [".cache/small", "results.csv"].map { |path| File.readlink("#{home}/#{path}") }
    end

    def test_what_is_allowed_in_the_folder_is_the_users_own
      write("tools/out/old.csv", "")
      @allow = ["#{scratch}/tools/out", "#{scratch}/tools/new/results.csv"]
      assert_equal @allow, ["out", "new/results.csv"].map { |path| File.readlink("#{slot.root}/#{path}") }
    end

    def test_what_is_allowed_below_a_linked_folder_is_left_alone
      @allow = [write("tools/.data/results.csv", "the user's")]
      assert_equal "the user's", File.read("#{slot.root}/.data/results.csv")
      refute File.symlink?(@allow.first)
    end

    def test_a_script_that_may_write_its_whole_folder_runs_there
      @allow = [scratch]
      assert_equal "#{scratch}/tools", slot.root
    end

    def test_every_trial_starts_from_the_same_home
      File.write("#{home}/.cache/entry", "")
      slot.reset
      assert_empty Dir.children("#{home}/.cache")
    end

    private

    def slot
      @slot ||= begin
        workload = Workload.script("job", "#{scratch}/tools/job.rb", root: "#{scratch}/tools", bundled: false)
        workload = workload.with(allow: @allow.to_a)
        variant = Variant.new(name: "plain")
        launch = Rubies::Launch.new(variant, Rubies::Interpreter.for(variant), folder: scratch)
        Staging::VariantFiles.new(workload, [variant]).make_slots([launch], @work || "#{scratch}/work").first
      end
    end

    def home = slot.commands.task_command([]).command.env.fetch("HOME")

    def links_in(folder) = Dir.children(folder).select { |name| File.symlink?(File.join(folder, name)) }.sort
  end
end
