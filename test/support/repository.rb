# frozen_string_literal: true

module Railgauge
  # A git repository in the scratch folder.
  module Repository
    GIT = %w[git -c user.name=t -c user.email=t@example.com].freeze

    def git_in(folder, *words)
      output = IO.popen([*GIT, *words], chdir: File.join(scratch, folder), err: File::NULL, &:read)
      assert $?.success?, words.join(" ")
      output.chomp
    end

    # Commits all that is in the folder, and gives the commit.
    def commit_all(folder)
      [%w[init -b master], %w[add .], %w[commit --allow-empty -m Change]].each { |words| git_in(folder, *words) }
      git_in(folder, "rev-parse", "HEAD")
    end
  end
end
