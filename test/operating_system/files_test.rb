# frozen_string_literal: true

require "minitest/mock"
require "test_helper"

module Railgauge
  class FilesTest < Test
    def test_a_write_that_fails_leaves_the_old_file_and_nothing_else
      path = write("result.json", "old")
      assert_raises(IOError) do
        System::AtomicFile.open(path) do |file|
          file.write("half")
          raise IOError
        end
      end
      assert_equal "old", File.read(path)
      assert_equal ["result.json"], Dir.children(scratch)
    end

    def test_a_scratch_folder_lasts_for_its_block_whoever_else_sweeps
      Dir.stub(:tmpdir, scratch) do
        System::Scratch.open do |folder|
          System::Scratch.open {}
          assert_path_exists folder
        end
      end
      assert_empty Dir.children(scratch)
    end

    def test_the_scratch_folder_of_a_killed_run_is_swept_away
      write("railgauge-scratch-killed/owner", "")
      write("railgauge-scratch-starting/claim", "")
      Dir.stub(:tmpdir, scratch) { System::Scratch.open {} }
      assert_equal ["railgauge-scratch-starting"], Dir.children(scratch)
    end

    # Users' caches are named by it.
    def test_a_cache_key_stays_the_same
      assert_equal "59b271ae1bbcb1d3", System::Cache.key("a", "b")
    end
  end
end
