# frozen_string_literal: true

require "test_helper"

module Railgauge
  # Runs the scripts of the GitHub workflow and of the GitLab example in a fresh clone, against mocks of their APIs.
  class PullRequestTest < Test
    include Chromium
    include CommandCase
    include Repository

    GITLAB = Psych.safe_load_file(File.join(ROOT, "examples/gitlab/gitlab-ci.yml"))

    def test_a_loss_fails_the_check_and_is_explained_in_the_summary_and_in_one_comment
      clone_a_slower_script
      railgauge("init", "clone", "--ci")
      assert_match(/there already/, railgauge("init", "clone", "--ci", status: 2).err)
      MockGithub.open do |github|
        runner = runner_for(File.read("#{scratch}/clone/#{Onboarding::Workflow::PATH}"), github)
        compared = assert_only_gems_stay("runner/home/.cache") { runner.run("compare", github.context) }
        assert_equal "failure", compared.result, compared.log
        assert_match(/^::stop-commands::(\h{32})$.*change is slower.*^::\1::$/m, compared.log)
        assert_match(/\A### Railgauge: worse.*The methods behind it.*Object#work changes most/m, compared.summary)

        runner.run("comment", github.context(compared))
        later = railgauge("report", "runner/railgauge", "--format", "comment").out
        assert_match(/change is slower.*Methods behind the loss.*`Object#work` at `bench.rb:1`: \+/m, later)
        assert_includes github.comments.fetch(0).fetch(:body), later
      end
      railgauge("history", "runner/railgauge", "--output", "history.html")
      assert_match(/<svg.*role-mark/m, browse("#{scratch}/history.html"))
    end

    def test_the_workflow_edits_only_its_own_comment_and_leaves_no_stale_verdict
      with_github do |github|
        github.add("<!-- railgauge: Railgauge -->\nQuoted by a person", by: "ann")
        120.times { github.add("Another workflow's", by: MockGithub::BOT) }
        others = github.comments.map(&:dup)

        text = 'First 語 $(id) \n %s "'
        assert_includes comment(github, text), "\n#{text}\n\nFor commit #{github.head}."
        assert_includes comment(github, "Second"), "Second"
        assert_match(/no verdict.*could not be measured/m, comment(github, "", result: "failure"))
        assert_match(/no verdict.*cancelled/m, comment(github, "Partial", result: "cancelled"))
        assert_equal others, github.comments[..-2]
      end
    end

    def test_the_run_of_an_older_commit_takes_down_an_old_verdict_and_leaves_a_new_one
      with_github do |github|
        older = {"github.event.pull_request.head.sha" => github.head}
        comment(github, "Old")
        github.head = "2" * 40
        assert_match(/no verdict.*not been measured yet/m, comment(github, "Old", context: older))
        comment(github, "New")
        assert_includes comment(github, "Old", context: older), "New"
      end
    end

    def test_forks_dependabot_and_pushes_get_no_comment_and_a_refused_token_fails_the_job
      with_github do |github|
        context = github.context(GithubRunner::Job.new("success", {"comment" => ""}))
        {
          "github.event.pull_request.head.repo.full_name" => "stranger/shop", "github.actor" => "dependabot[bot]",
          "github.event_name" => "push"
        }.each { |key, value| assert_equal "skipped", @runner.run("comment", context.merge(key => value)).result }
        assert_empty github.requests
        assert_equal "failure", @runner.run("comment", context.merge("github.token" => "expired")).result
      end
    end

    def test_the_gitlab_example_gates_and_keeps_one_note
      base = clone_a_slower_script
      notes = [{id: 1, body: "<!-- railgauge -->\nQuoted by a person", author: {id: 8}}]
      gitlab = MockServer.new { |request| MockServer.reply(JSON.generate(gitlab_answer(request, notes))) }
      env = {
        "CI_API_V4_URL" => "http://127.0.0.1:#{gitlab.port}", "CI_PROJECT_ID" => "3", "CI_MERGE_REQUEST_IID" => "7",
        "CI_COMMIT_SHA" => "latest", "CI_MERGE_REQUEST_DIFF_BASE_SHA" => base, "no_proxy" => "127.0.0.1"
      }
      with_token = env.merge("RAILGAUGE_TOKEN" => "token")

      run_gitlab_job("railgauge-pending", with_token)
      assert_match(/no verdict.*not been measured yet/m, notes.last[:body])
      assert_only_gems_stay("clone/tmp/railgauge-cache") { run_gitlab_job("railgauge", env, status: 1) }
      run_gitlab_job("railgauge-comment", with_token)
      run_gitlab_job("railgauge-comment", with_token.merge("CI_COMMIT_SHA" => "older"))
      assert_match(/Railgauge: worse.*Object#work.*For commit latest/m, notes.last[:body])
      assert_equal [2, "Quoted by a person"], [notes.size, notes.first[:body].lines.last]
      assert_includes File.read("#{scratch}/clone/railgauge-runs/junit.xml"), "<failure"
    ensure
      gitlab&.stop
    end

    private

    # Gives the base's commit.
    def clone_a_slower_script
      write("origin/railgauge.yml", <<~YAML)
        rounds: {exactly: 3}
        workloads: {shop: {script: bench.rb, iterations: 8, warmup: 1}}
        variants: {one: }
      YAML
      commits = [0.004, 0.04].map do |seconds|
        write("origin/bench.rb", "def work = sleep(#{seconds})\nrun_benchmark { work }")
        commit_all("origin")
      end
      git_in(".", "clone", "--depth", "2", "file://#{scratch}/origin", "clone")
      commits.first
    end

    # The other parts hold the app's data, and must be gone before the cache is uploaded. Gives the block's value.
    def assert_only_gems_stay(cache)
      %w[gems rows setup].each { |part| write("#{cache}/railgauge/#{part}/entry", "") }
      result = yield
      assert_equal ["gems"], Dir.children("#{scratch}/#{cache}/railgauge")
      result
    end

    def runner_for(workflow, github)
      %w[curl jq].each { |program| need(program, System::Executable.find(program)) }
      env = github.env.merge("RAILGAUGE_LOCK" => "#{scratch}/lock")
      GithubRunner.new(workflow, workspace: "#{scratch}/clone", folder: "#{scratch}/runner", env:)
    end

    def with_github
      git_in(".", "init", "clone")
      MockGithub.open do |github|
        @runner = runner_for(Onboarding::Workflow.new("#{scratch}/clone", force: false).to_s, github)
        yield github
      end
    end

    # Gives the last comment, once the job has run.
    def comment(github, text, result: "success", context: {})
      compared = GithubRunner::Job.new(result, {"comment" => [text].pack("m0")})
      job = @runner.run("comment", github.context(compared).merge(context))
      assert_equal "success", job.result, job.log
      github.comments.last.fetch(:body)
    end

    def gitlab_answer(request, notes)
      return {} unless request.headers["PRIVATE-TOKEN"] == "token"

      body = JSON.parse(request.body.force_encoding("UTF-8"))["body"] unless request.body.empty?
      case "#{request.verb} #{request.target.delete_prefix("/projects/3/merge_requests")}"
      when "GET /user" then {id: 5}
      when "GET /7" then {sha: "latest"}
      when "GET /7/notes?per_page=100&page=1" then notes
      when "POST /7/notes" then notes << {id: notes.size + 1, body:, author: {id: 5}}
      when %r{\APUT /7/notes/(\d+)\z} then notes.fetch($1.to_i - 1).update(body:)
      end
    end

    def run_gitlab_job(name, env, status: 0)
      job = GITLAB.fetch(name)
      script = job.fetch("script") { GITLAB.dig(job["extends"], "script") }.join("\n")
      shellcheck = need("shellcheck", System::Executable.find("shellcheck"))
      assert system(shellcheck, "--shell", "sh", write("job.sh", script))
      own = {"PATH" => "#{ROOT}/bin:#{ENV["PATH"]}", "RAILGAUGE_LOCK" => "#{scratch}/lock"}
      variables = job.fetch("variables").except("XDG_CACHE_HOME").merge(own, env)
      output, ending = Open3.capture2e(variables, "sh", "-ec", script, chdir: "#{scratch}/clone")
      assert_equal status, ending.exitstatus, output
      assert system(variables, "sh", "-ec", job.fetch("after_script", []).join("\n"), chdir: "#{scratch}/clone")
    end
  end
end
