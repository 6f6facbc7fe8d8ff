# frozen_string_literal: true

# Adds a project with members, issues, notes and a wiki to Railgauge's copy of a Redmine database.
abort "This file is for Railgauge's copy of the database." unless ENV["RAILGAUGE_USERS"]
require File.expand_path("config/environment")

WORDS = %w[release build deploy cache query report filter export import search screen session upload timeout migration backup].freeze
RANDOM = Random.new(1)

def words(count) = Array.new(count) { WORDS.sample(random: RANDOM) }.join(" ")

def text = "The #{words(12)}.\n\n* #{words(4)}\n* #{words(4)}\n\nSee *#{words(2)}* for #{words(9)}."

Redmine::DefaultData::Loader.load("en") if Redmine::DefaultData::Loader.no_data?
Setting.notified_events = []
Setting.twofa = "0" if Setting.respond_to?(:twofa=)

ActiveRecord::Base.transaction do
  project = Project.create!(name: "Railgauge", identifier: "railgauge", is_public: false, enabled_module_names: %w[issue_tracking wiki])
  project.trackers = Tracker.sorted.first(3)
  permissions = %i[view_issues add_issues edit_issues add_issue_notes view_wiki_pages]
  role = Role.create!(name: "Railgauge", permissions: permissions, issues_visibility: "all")
  users = (1..[Integer(ENV["RAILGAUGE_USERS"]), 20].max).map do |number|
    user = User.new(firstname: "Sample", lastname: "User #{number}", mail: "railgauge#{number}@example.com", language: "en", mail_notification: "none")
    user.login = "railgauge#{number}"
    user.password = "Railgauge-sample-1"
    user.save!
    Member.create!(project: project, user: user, roles: [role])
    user
  end

  # The scenario reads issues by number, so they start at a known one.
  (900_001..900_200).each do |id|
    issue = Issue.new(project: project, tracker: project.trackers.to_a.sample(random: RANDOM), author: users.sample(random: RANDOM), subject: words(5), description: text)
    issue.id = id
    issue.save!(validate: false)
    2.times { Journal.create!(journalized: issue, user: users.sample(random: RANDOM), notes: text) }
  end

  wiki = project.wiki || Wiki.create!(project: project, start_page: "Wiki")
  (1..10).each do |number|
    page = WikiPage.new(wiki: wiki, title: "Page_#{number}")
    page.save_with_content(WikiContent.new(text: Array.new(5) { text }.join("\n\n"), author: users.first)) or abort page.errors.full_messages.join(", ")
  end
end
