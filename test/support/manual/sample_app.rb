# frozen_string_literal: true

require "fileutils"
require "open3"

module Railgauge
  module Manual
    # The shop in which the manual's commands run: a git repository on the forum's gems, with a branch for each patch.
    module SampleApp
      SOURCE = File.join(ROOT, "test/fixtures/shop")
      # Every build gives the same commits.
      GIT_ENV = {
        "GIT_CONFIG_GLOBAL" => File::NULL,
        **%w[AUTHOR COMMITTER].product([%w[NAME Shop], %w[EMAIL shop@example.com], %w[DATE 2025-03-03T12:00:00Z]])
          .to_h { |role, (field, value)| ["GIT_#{role}_#{field}", value] }
      }.freeze

      def self.build(folder, with_experiment:)
        FileUtils.cp_r("#{SOURCE}/app", folder)
        FileUtils.rm_r(Dir.glob("#{folder}/railgauge*")) unless with_experiment
        FileUtils.cp(Dir.glob("#{ROOT}/workloads/forum/Gemfile*"), folder)
        FileUtils.cp_r("#{ROOT}/workloads/forum/config/initializers", "#{folder}/config")
        [%w[init -b main], %w[add .], %w[commit -m Shop]].each { |words| git(folder, *words) }
        Dir.glob("#{SOURCE}/branches/*.patch").each do |patch|
          git(folder, "checkout", "-b", File.basename(patch, ".patch"), "main")
          git(folder, "am", patch)
        end
        git(folder, "checkout", "main")
        FileUtils.mkdir_p(%W[#{folder}/log #{folder}/storage])
        File.write("#{folder}/log/production.log", SampleLog.text)
        # A file's time counts for the cache of set-up.
        File.utime(Time.at(0), Time.utc(2025, 3, 3, 12), *Dir.glob("#{folder}/{,**/}{*,.gitignore}"))
      end

      def self.git(folder, *words)
        output, status = Open3.capture2e(GIT_ENV, "git", *words, chdir: folder)
        raise "git #{words.join(" ")} failed: #{output}" unless status.success?
      end
    end
  end
end
