# frozen_string_literal: true

module Railgauge
  # For tests that need an app of the user's own: a small Rails app on the forum's gems, in a git repository.
  module SmallRails
    APPLICATION = <<~RUBY
      require "bundler/setup"
      require "rails"
      %%w[active_record action_controller action_view].each { |name| require "\#{name}/railtie" }

      class Shop < Rails::Application
        config.root = File.expand_path("..", __dir__)
        config.eager_load = false
        config.logger = Logger.new($stdout, level: :warn)
        config.active_record.dump_schema_after_migration = false
        %s
      end
    RUBY

    def rails(action, config: "", database: "{adapter: sqlite3, database: storage/shop.sqlite3}", gems: [])
      %w[Gemfile Gemfile.lock].each { |name| write("shop/#{name}", File.read("#{ROOT}/workloads/forum/#{name}")) }
      File.write("#{scratch}/shop/Gemfile", gems.map { |name| "gem #{name.inspect}\n" }.join, mode: "a")
      {
        "config/application.rb" => format(APPLICATION, config),
        "config/environment.rb" => "require_relative 'application'\nRails.application.initialize!\n",
        "config.ru" => "require_relative 'config/environment'\nrun Rails.application\n",
        "config/database.yml" => "production: #{database}\n",
        "Rakefile" => "require_relative 'config/application'\nRails.application.load_tasks\n",
        ".gitignore" => "storage\n",
        "config/routes.rb" => "Rails.application.routes.draw { match '/', to: 'pages#show', via: :all }\n"
      }.each { |path, text| write("shop/#{path}", text) }
      controller(action)
      File.join(scratch, "shop")
    end

    def controller(action)
      write("shop/app/controllers/pages_controller.rb", <<~RUBY)
        class PagesController < ActionController::Base
          def show
            #{action}
            head :ok unless performed?
          end

          def sql = ActiveRecord::Base.connection
        end
      RUBY
    end

    def migration(version, change)
      write("shop/db/migrate/#{version}_step#{version}.rb", <<~RUBY)
        class Step#{version} < ActiveRecord::Migration[7.2]
          def change = #{change}
        end
      RUBY
    end

    def shop_experiment(settings, variants: "{a: , b: }")
      write("railgauge.yml", <<~YAML)
        rounds: {exactly: 2}
        workloads:
          shop: {app: shop, paths: /, actions: 10, warmup: 2, #{settings}}
        variants: #{variants}
      YAML
    end

    def git(*arguments)
      options = {chdir: File.join(scratch, "shop"), err: [:child, :out]}
      output = IO.popen([*Repository::GIT, *arguments, options], &:read)
      assert_predicate $?, :success?, output
      output
    end

    def commit
      git("add", "-A")
      git("commit", "-qm", "Change")
    end
  end
end
